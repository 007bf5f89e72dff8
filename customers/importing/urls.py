from django.urls import path

from customers.importing.views import files, preview, services

app_name = "importing"
urlpatterns = [
    path("", files.many_customers_page, name="file"),
    path("template.xlsx", files.template_download, name="template"),
    path("<int:pk>/excel/", files.spreadsheet_page, name="excel"),
    path("<int:pk>/certificate/", files.certificate_page, name="certificate"),
    path("<int:pk>/mydata/", services.mydata_page, name="mydata"),
    path("<int:pk>/codef/", services.codef_page, name="codef"),
    path("mydata/callback/", services.mydata_callback, name="mydata_callback"),
    path("preview/<uuid:pk>/", preview.preview_page, name="preview"),
]
