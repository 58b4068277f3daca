"""From a course's source to its notebooks, slides and catalogues."""
