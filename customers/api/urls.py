from django.urls import path

from customers.api import views

urlpatterns = [
    path("customers/", views.CustomerList.as_view(), name="customers"),
    path("customers/<int:pk>/", views.CustomerDetail.as_view(), name="customer"),
    path("customers/<int:pk>/contracts/", views.ContractList.as_view(), name="contracts"),
    path("customers/<int:pk>/questions/", views.CustomerQuestions.as_view(), name="customer_questions"),
    path("customers/<int:pk>/analysis/", views.CustomerAnalysis.as_view(), name="analysis"),
    path("customers/<int:pk>/recommendations/", views.CustomerRecommendations.as_view(), name="recommendations"),
    path("customers/<int:pk>/reports/", views.ReportList.as_view(), name="reports"),
    path("contracts/<int:pk>/", views.ContractDetail.as_view(), name="contract"),
    path("contracts/<int:pk>/edition/", views.ContractEdition.as_view(), name="contract_edition"),
    path("contracts/<int:pk>/claims/", views.ClaimList.as_view(), name="claims"),
    path("riders/<int:pk>/target/", views.RiderTargets.as_view(), name="rider_target"),
    path("claims/<int:pk>/", views.ClaimDetail.as_view(), name="claim"),
    path("reports/<int:pk>/", views.ReportDetail.as_view(), name="report"),
    path("reports/<int:pk>/revoke/", views.ReportRevocation.as_view(), name="revoke_report"),
    path("reports/<int:pk>/pdf/", views.ReportPdf.as_view(), name="report_pdf"),
]
