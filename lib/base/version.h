#pragma once

#define SEMPIPE_VERSION "0.1.0"
