"""One person's contracts: what they pay for an event, and what they cover and lack."""
