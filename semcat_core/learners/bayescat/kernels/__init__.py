"""The compiled inner loops of BayesCat's learners. ``reference_filter.py`` is the plain one."""
