#pragma once

#define SEMPIPE_VERSION "0.6.0"
