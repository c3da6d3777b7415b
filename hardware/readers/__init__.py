"""RFID: the ISO 14443A exchange, the MFRC522 that carries it, and the polling of several."""
