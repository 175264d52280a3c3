"""One module a task, at <domain>/<scene>/<name>.py, beside its scene and its shortcuts."""
