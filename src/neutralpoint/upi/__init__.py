"""PioSOLVER's text protocol, UPI. docs/reference/upi.md lists the commands."""
