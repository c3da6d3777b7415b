"""The virtual table. It sits below the real drivers: they see only mock pins and a mock SPI bus."""
