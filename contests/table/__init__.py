"""What everyone at a contest sees, prepared for templates from the draws alone."""
