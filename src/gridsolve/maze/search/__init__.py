"""From a maze and a caller's wishes to a course, and the fastest exact search of that course."""
