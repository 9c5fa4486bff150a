"""What runs under Pyodide. The build runs it too, so that a page is complete before Python has loaded."""
