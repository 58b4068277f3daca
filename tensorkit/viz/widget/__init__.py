"""A picture in a notebook: the live widget, and what the student types into it."""
