"""Arrays, frames and labels, converted once into validated columns."""
