"""Hearing the calls. What imports numpy needs the extra `voice`, and runs outside the service."""
