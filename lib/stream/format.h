#pragma once

// Every later release must read this version. docs/streams.md specifies it.
enum { FORMAT_VERSION = 1 };
