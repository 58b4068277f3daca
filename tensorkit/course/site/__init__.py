"""The course as a static website: JupyterLite and Pyodide, inside pages of our own."""
