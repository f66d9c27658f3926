@abstract
extends RefCounted
# The client's end of a WebSocket.

const ABNORMAL_CLOSURE := 1006
# The most that waits to be read. It holds more than the longest pause after which a socket is trusted.
const BUFFER_BYTES := 4 << 20

# Zero until it has ended.
var close_code := 0
var close_reason := ""


@abstract func is_open() -> bool


# Returns the messages that have come.
@abstract func poll() -> Array[PackedByteArray]


# Call it only while it is open.
@abstract func send(message: PackedByteArray) -> void


@abstract func close() -> void
