"""Tables, sentences and plots, made from plain records."""
