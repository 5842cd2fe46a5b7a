#!/bin/bash
# A launcher, with one mistake.
export GLOG_v=INFO
msrun --worker_num=8 --local_worker_num=8 train.py
