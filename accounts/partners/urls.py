from django.urls import path

from accounts.partners import views

app_name = "partners"
urlpatterns = [
    path("", views.overview, name="overview"),
    path("keys/new/", views.new_key, name="new_key"),
    path("keys/<int:pk>/revoke/", views.revoke_key, name="revoke_key"),
    path("webhooks/new/", views.new_webhook, name="new_webhook"),
    path("webhooks/<int:pk>/", views.webhook_page, name="webhook"),
    path("webhooks/<int:pk>/test/", views.send, name="test_webhook"),
    path("webhooks/<int:pk>/resend/<int:delivery>/", views.send, name="resend"),
    path("webhooks/<int:pk>/delete/", views.delete_webhook, name="delete_webhook"),
]
