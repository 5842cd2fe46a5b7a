"""The bundled adapters. Each is an ordinary adapter file, which only a worker imports."""
