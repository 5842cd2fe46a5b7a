"""Reading and writing files within limits, with errors that name the file, the line and the cause."""
