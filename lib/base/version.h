#pragma once

#define SEMPIPE_VERSION "0.8.0"
