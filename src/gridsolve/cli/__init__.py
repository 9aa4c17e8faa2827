"""The `gridsolve` command: arguments in, one API call, result out."""
