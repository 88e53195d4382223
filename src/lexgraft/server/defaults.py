"""What `serve` does unless told otherwise. The command's help reads this, so it imports nothing."""

HOST = "127.0.0.1"
PORT = 8000
REVIEW_PORT = 8001  # so that the explorer can run beside it
TIMEOUT = 30.0  # seconds
MEMORY_MB = 1000.0
RESULT_MB = 100.0
