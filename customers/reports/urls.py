from django.urls import path

from customers.reports import views

app_name = "reports"
urlpatterns = [
    path("customers/<int:pk>/reports/", views.customer_reports, name="list"),
    path("reports/<int:pk>/", views.report_page, name="report"),
    path("reports/<int:pk>/pdf/", views.report_pdf, name="pdf"),
    path("reports/<int:pk>/revoke/", views.revoke_report, name="revoke"),
    path("r/<slug:token>/", views.shared_report, name="shared"),
    path("r/<slug:token>/pdf/", views.shared_report, {"pdf": True}, name="shared_pdf"),
]
