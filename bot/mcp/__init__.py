"""The tools over the Model Context Protocol. The SDK takes a second to import, so import these only when needed."""
