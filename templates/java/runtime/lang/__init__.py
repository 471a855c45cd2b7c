"""What stands in for the JDK: exceptions, argument checks, charsets and text."""
