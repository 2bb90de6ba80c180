"""The JSON messages that the server and `cmd:` programs both speak."""
