"""Where reports, importers and the check-up join a customer's life. They register in `AppConfig.ready()`."""

from common.hooks import Hook
from customers.models import Customer

# The customer is being deleted, or has withdrawn the consent to health data. Receivers remove what they derived.
customer_forgotten: Hook[[Customer], None] = Hook()
