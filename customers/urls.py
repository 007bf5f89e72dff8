from django.urls import path

from customers.views import analysis, contracts, customers

app_name = "customers"
urlpatterns = [
    path("", customers.customer_list, name="list"),
    path("new/", customers.new_customer, name="new"),
    path("demo/", customers.demo_customer, name="demo"),
    path("<int:pk>/", customers.customer_page, name="customer"),
    path("<int:pk>/edit/", customers.edit_customer, name="edit"),
    path("<int:pk>/delete/", customers.delete_customer, name="delete"),
    path("<int:pk>/analysis/", analysis.analysis_page, name="analysis"),
    path("<int:pk>/recommendation/", analysis.recommendation_page, name="recommendation"),
    path("<int:pk>/contracts/new/", contracts.new_contract, name="new_contract"),
    path("contracts/<int:pk>/", contracts.contract_page, name="contract"),
    path("contracts/<int:pk>/edit/", contracts.edit_contract, name="edit_contract"),
    path("contracts/<int:pk>/edition/", contracts.confirm_edition, name="confirm_edition"),
    path("contracts/<int:pk>/replacement/", analysis.replacement_page, name="replacement"),
    path("contracts/<int:pk>/delete/", contracts.delete_contract, name="delete_contract"),
    path("riders/<int:pk>/", contracts.rider_page, name="rider"),
    path("riders/<int:pk>/delete/", contracts.delete_rider, name="delete_rider"),
    path("claims/<int:pk>/delete/", contracts.delete_claim, name="delete_claim"),
]
