"""The list of plugins, and the template for a new one."""
