// JupyterLite loads a script for each extension. Ours is defined already, by jupyter.js.
