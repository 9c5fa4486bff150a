"""What each measure is. Its arithmetic is in the engines."""
