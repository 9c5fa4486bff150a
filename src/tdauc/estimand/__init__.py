"""What is asked and of whom: options, cohorts, histories, validation and errors."""
