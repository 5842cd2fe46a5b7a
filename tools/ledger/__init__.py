"""The ledger: every sentence of upstream's docs, with the cases that test it or the reason why none does."""
