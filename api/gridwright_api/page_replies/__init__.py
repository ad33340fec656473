"""Results as the page gets them: the public reply, with its charts drawn and its numbers written out.

The page takes a field as markup only if it is called `chart`, or is in a `drawing`. All else is text.
"""
