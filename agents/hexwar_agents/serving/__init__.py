"""One protocol for frontends and for bots in other languages, over HTTP or lines of JSON."""
