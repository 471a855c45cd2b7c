"""Reaches upb's messages, and works round what upb does otherwise."""
