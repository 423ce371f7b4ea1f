"""What one viewer may see. A view is built up from that, never cut down from the whole."""
