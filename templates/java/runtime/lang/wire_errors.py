"""Java's words for each way in which wire bytes can be wrong."""

TRUNCATED = (
    "While parsing a protocol message, the input ended unexpectedly in the middle of"
    " a field.  This could mean either that the input has been truncated or that an"
    " embedded message misreported its own length."
)
MALFORMED_VARINT = "CodedInputStream encountered a malformed varint."
NEGATIVE_SIZE = (
    "CodedInputStream encountered an embedded string or message which claimed to have"
    " negative size."
)
TOO_LARGE = (
    "Protocol message was too large.  May be malicious.  Use"
    " CodedInputStream.setSizeLimit() to increase the size limit. If reading multiple"
    " messages, consider resetting the counter between each message using"
    " CodedInputStream.resetSizeCounter()."
)
INVALID_END_TAG = "Protocol message end-group tag did not match expected tag."
TOO_DEEP = (
    "Protocol message had too many levels of nesting.  May be malicious.  Use"
    " setRecursionLimit() to increase the recursion depth limit."
)
INVALID_TAG = "Protocol message contained an invalid tag (zero)."
INVALID_WIRE_TYPE = "Protocol message tag had invalid wire type."
INVALID_UTF8 = "Protocol message had invalid UTF-8."
