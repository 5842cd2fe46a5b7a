"""What backs the contract: its coverage of upstream's docs, and the stored observations of real builds."""
