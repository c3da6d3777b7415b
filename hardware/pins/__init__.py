"""A table wired straight to the Pi, through gpiozero."""
