export ASCEND_RT_VISIBLE_DEVICES=0,1,2,3
WORKERS=8
msrun --worker_num=$WORKERS --local_worker_num=$WORKERS pipeline.py --epoch_size 5
