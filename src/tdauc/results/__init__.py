"""What users get back: data, with methods that ask the layers below for more."""
