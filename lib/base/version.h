#pragma once

#define SEMPIPE_VERSION "0.2.0"
