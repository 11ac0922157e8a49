#pragma once

#define SEMPIPE_VERSION "0.3.0"
