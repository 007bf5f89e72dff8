from django.urls import path

from accounts.billing import views

app_name = "billing"
urlpatterns = [
    path("", views.overview, name="overview"),
    path("subscribe/<slug:code>/", views.checkout, name="checkout"),
    path("card/", views.card_return, name="card"),
    path("pay/", views.pay, name="pay"),
    path("cancel/", views.cancel, name="cancel"),
    path("resume/", views.resume, name="resume"),
    path("receipts/<int:pk>/", views.receipt, name="receipt"),
    path("invoices/<int:pk>/", views.invoice, name="invoice"),
]
