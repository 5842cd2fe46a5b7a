"""The process in which the script runs. It writes what it sees to a journal, and judges nothing."""
