"""What the page draws, as JSON."""
