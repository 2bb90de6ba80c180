"""What compiled code is made of: kernels, records, dice and the event log."""
