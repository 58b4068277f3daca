"""The student's own copy of the lessons: opening it, updating it, and reading what was saved."""
