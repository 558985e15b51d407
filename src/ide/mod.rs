//! What an editor shows and offers, as plain data and byte offsets. Knows no protocol.
