"""The forms that edit a box."""
