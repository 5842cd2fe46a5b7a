"""Reports: `store` writes and reads ``report.json``, and every other format is rendered from that alone."""
