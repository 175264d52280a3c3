"""Gantt charts with dependency arrows, and shared calendars. No duration or time is printed on a bar."""

TASKS = {
    "overlap_count": "bookings",
    "common_free_slot": "free_time",
    "duration_value": "durations",
    "critical_path_length": "networks",
    "delayed_finish_value": "networks",
}
